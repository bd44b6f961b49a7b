#!/bin/bash
# Remakes the images in this folder. Needs shapeproof, pdflatex and pdftoppm on the PATH.
set -euo pipefail
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# Sets the LaTeX fragment on standard input on a page of its own height, and saves it as $1.png.
typeset_as() {
    cat > "$work/fragment.tex"
    cat > "$work/page.tex" <<'END'
\documentclass{article}
\usepackage{amsmath,amssymb,booktabs,tikz}
\textheight=200cm \hoffset=-1in \oddsidemargin=20pt
\voffset=-1in \topmargin=14pt \headheight=0pt \headsep=0pt \pagestyle{empty}
\begin{document}
\input{fragment}\par\kern0pt\penalty0
\global\pdfpagewidth=385pt \global\pdfpageheight=\dimexpr\pagetotal+18pt\relax
\end{document}
END
    (cd "$work" && pdflatex -halt-on-error page) > /dev/null
    pdftoppm -png -singlefile -r 150 "$work/page.pdf" "$1"
}

shapeproof table --family sparse-wigner --format latex \
    'u | u-v | v' 'u | u-w^2 | u' 'a b | a-w w-c | c b' 'a b | a-s b-s s-c s-d | c d' |
    typeset_as table

shapeproof enumerate --left 2 --right 2 --vertices 4 \
    --where 'count(U & V) == 0 and count(edges) > 0 and all(e in edges: not within(e, U) and not within(e, V))' |
    shapeproof table --sort --format latex | typeset_as deshpande-montanari

shapeproof table --family ellipsoid --format latex \
    'u | x:coordinate y:coordinate u-x u-y v-x v-y | v' 'u | x:coordinate u-x^2 v-x^2 | v' 'u | x:coordinate u-x^2 | u' |
    typeset_as ellipsoid

shapeproof draw --parts --output hopkins.svg 'a b c | a-h a-i b-h b-c h-i i-c i-j j-x j-y j-z k-x | c x y z'

shapeproof draw --output z-shape.svg 'u1 u2 | u1-v1 u2-v1 u2-v2 | v1 v2'
shapeproof draw --output edge-and-path.svg 'u | u-v | v' 'u | u-w w-v | v' 'u | u-w | u'
shapeproof draw --separators --output separators.svg 'a b | a-c b-d | c d' 'a b | a-s b-s s-c s-d | c d' 'u | u-a v-b | v'
shapeproof draw --parts --output parts.svg 'a b | a-s b-s s-w w-t s-t t-c t-d | c d'

shapeproof report sparse-dense-subgraph --axes k,q --at 'p = n^(-1/2)' --output phase-diagram.svg
