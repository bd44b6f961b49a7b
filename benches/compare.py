"""Times shapeproof beside its peers, and prints Markdown tables. `benches/run` starts it."""

import functools
import itertools
import os
import random
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

# The peers are installed only where the benchmark runs.
import flint  # type: ignore[import-not-found, import-untyped, unused-ignore]
import igraph  # type: ignore[import-not-found, import-untyped, unused-ignore]

ROOT = Path(__file__).resolve().parent.parent
INPUTS = ROOT / "benches/inputs"
RUNS, SHORT_RUNS = 3, 15
GRAPHS, VERTICES, ROWS, RANK = 200_000, 10, 1000, 8

BIPARTITE = "--family bipartite-denser-subgraph --assume 'n << m << n^(8/7)'"
UNEVEN = "--family bipartite-denser-subgraph --assume 'm = n^(2/5)'"
SPARSE_PCA = "--family sparse-pca --assume 'd << m << d^(8/7)'"

Edges = list[tuple[int, int]]
Vectors = list[list[int]]
Row = Sequence[object]
# A name, a number of vertices, and the options of `enumerate`.
Model = tuple[str, int, str]


@dataclass
class Cost:
    cpu: float
    wall: float
    output: str


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def once(command: str) -> Cost:
    cpu, wall = children_cpu(), time.perf_counter()
    done = subprocess.run(command, shell=True, capture_output=True, text=True, check=False)
    cpu, wall = children_cpu() - cpu, time.perf_counter() - wall
    if done.returncode not in (0, 1, 3):
        raise SystemExit(f"{command}\n{done.stderr}")
    return Cost(cpu, wall, done.stdout)


def run(command: str) -> Cost:
    """The best of a few runs of a shell command: more if it is short, and one if it is long."""
    first = once(command)
    runs = 1 if first.wall > 3 else RUNS if first.wall > 0.1 else SHORT_RUNS
    return min([first] + [once(command) for _ in range(runs - 1)], key=lambda cost: cost.wall)


def megabytes(command: str) -> float:
    # GNU time reads the memory, since a child of this process would start at its size.
    once(f"/usr/bin/time -qf %M -o memory {command}")
    return int(Path("memory").read_text()) / 1024


def cpu_of(job: Callable[[], object]) -> float:
    def timed() -> float:
        start = time.process_time()
        job()
        return time.process_time() - start

    return min(timed() for _ in range(RUNS))


def table(title: str, header: Sequence[str], rows: Iterable[Row]) -> None:
    print(f"\n## {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def versus(job: str, ours: float, peer: str, theirs: float, goal: int) -> Row:
    ratio = theirs / ours
    return job, f"{ours:.3g} s", peer, f"{theirs:.4g} s", f"{ratio:.3g}", goal, "met" if ratio >= goal else "**missed**"


def enumerate_(left: int, right: int, vertices: int, more: str = "") -> str:
    return f"shapeproof enumerate --threads 1 --left {left} --right {right} --vertices {vertices} {more}"


def nauty(left: int, right: int, vertices: int, option: str) -> float:
    """The CPU time for the graphs with disjoint sides, which are only some of the shapes."""
    roots = left + right
    colour = f"| nauty-vcolg -q -c{'1,' * roots}{vertices - roots} {option}" if roots else option
    return run(f"nauty-geng -q {vertices} {colour} >/dev/null 2>&1").cpu


def enumeration_rows() -> Iterator[Row]:
    sizes = [(*sides, vertices) for sides in [(0, 0), (1, 0), (1, 1), (2, 1), (2, 2)] for vertices in (8, 9)]
    for left, right, vertices in sizes + [(3, 1, 8), (3, 2, 8), (3, 3, 8)]:
        kind = "middle" if left == right else "left"
        ours = run(enumerate_(left, right, vertices, f"--class {kind} --count")).cpu
        goal = {8: (4, 1), 9: (40, 2)}[vertices][left == 0]
        yield versus(
            f"count {kind} shapes, sides {left} and {right}, {vertices} vertices",
            ours,
            "nauty",
            nauty(left, right, vertices, "-u"),
            goal,
        )
    ours = run(enumerate_(1, 1, 9, "--class middle >/dev/null")).cpu
    yield versus("write middle shapes, sides 1 and 1, 9 vertices", ours, "nauty", nauty(1, 1, 9, "-T"), 4)


def make_inputs() -> tuple[list[Edges], Vectors]:
    rng = random.Random(2020)
    pairs = list(itertools.combinations(range(VERTICES), 2))
    graphs = [[pair for pair in pairs if rng.random() < 0.5] for _ in range(GRAPHS)]
    names = " ".join(f"x{v}" for v in range(VERTICES))
    Path("shapes.txt").write_text(
        "".join(f"x0 x1 | {names} {' '.join(f'x{a}-x{b}' for a, b in edges)} | x2 x3\n" for edges in graphs)
    )
    Path("graphs.g6").write_text("".join(map(graph6, graphs)))
    vectors = [[rng.randint(-100, 100) for _ in range(RANK)] for _ in range(ROWS)]
    Path("vectors.txt").write_text("".join(" ".join(map(str, row)) + "\n" for row in vectors))
    return graphs, vectors


def graph6(edges: Edges) -> str:
    bits = "".join("01"[(a, b) in edges] for b in range(VERTICES) for a in range(b))
    return (
        chr(63 + VERTICES)
        + "".join(chr(63 + int(bits[i : i + 6].ljust(6, "0"), 2)) for i in range(0, len(bits), 6))
        + "\n"
    )


def igraph_seconds_per_cut(graphs: list[Edges]) -> float:
    """Each vertex is split in two, and the networks are built before the clock starts."""
    source, sink = 2 * VERTICES, 2 * VERTICES + 1

    def network(edges: Edges) -> tuple[igraph.Graph, list[int]]:
        arcs = [(v, v + VERTICES) for v in range(VERTICES)]
        arcs += [(a + VERTICES, b) for edge in edges for a, b in (edge, edge[::-1])]
        arcs += [(source, 0), (source, 1), (2 + VERTICES, sink), (3 + VERTICES, sink)]
        return igraph.Graph(sink + 1, arcs, directed=True), [1] * VERTICES + [99] * (len(arcs) - VERTICES)

    networks = [network(edges) for edges in graphs[:20_000]]
    return cpu_of(lambda: [graph.st_mincut(source, sink, capacity) for graph, capacity in networks]) / len(networks)


def semidefinite_peer(vectors: Vectors) -> tuple[float, str]:
    matrix = flint.fmpz_mat(vectors) * flint.fmpz_mat(vectors).transpose()
    rows = ";".join(",".join(map(str, row)) for row in vectors)
    script = f"V=[{rows}];H=V*V~;gettime();R=matindexrank(H)[1];qfsign(vecextract(H,R,R));print(gettime())"
    pari = subprocess.run(["gp", "-q", "-s", "2G"], input=script, text=True, capture_output=True, check=True)
    return min((cpu_of(matrix.fflu), "FLINT"), (int(pari.stdout) / 1000, "PARI"))


def peer_rows(library: dict[str, float], graphs: list[Edges], vectors: Vectors) -> Iterator[Row]:
    yield from enumeration_rows()
    cut = igraph_seconds_per_cut(graphs)
    shapes = int(run(enumerate_(2, 2, 8, "--count")).output)
    tests = ["count(leftmost) == 1", "norm <= n^(weight(vertices - U)/2)"]
    for test in tests:
        yield versus(
            f"`--where '{test}'`, {shapes:,} shapes",
            run(enumerate_(2, 2, 8, f"--count --where '{test}'")).cpu,
            "igraph",
            cut * shapes,
            50,
        )
    for name, family in [
        ("two types", BIPARTITE),
        ("two types and labels", f"{SPARSE_PCA} --max-labels 8"),
        ("one type much lighter", UNEVEN),
    ]:
        command = enumerate_(2, 2, VERTICES if "labels" not in name else 9, f"{family} --count")
        shapes = int(run(command).output)
        yield versus(
            f"the first with {name}, {shapes:,} shapes",
            run(f"{command} --where '{tests[0]}'").cpu,
            "igraph",
            cut * shapes,
            50,
        )
    lemma = run(f"shapeproof test --threads 1 --format json {INPUTS}/separators.toml")
    instances = int(lemma.output.split('"instances":')[1].split(",")[0])
    yield versus(
        f"`test` on a lemma with separators, {instances:,} instances", lemma.cpu, "igraph", cut * instances, 50
    )
    yield versus(
        f"canonical forms of {GRAPHS:,} shapes",
        library["canonical"],
        "labelg",
        run("nauty-labelg -q -fabcd graphs.g6 /dev/null").cpu,
        1,
    )
    seconds, peer = semidefinite_peer(vectors)
    yield versus(f"exact PSD test, rank {RANK}, {ROWS} rows", library["semidefinite"], peer, seconds, 2)


def model_rows() -> Iterator[Row]:
    def cost(vertices: int, options: str) -> tuple[int, float]:
        command = enumerate_(2, 2, vertices, f"{options} --count")
        shapes = int(run(command).output)
        return shapes, run(f"{command} --class middle").cpu / shapes

    dense, sparse = ("all graphs", 8, ""), ("graphs with at most 11 edges", 10, "--max-labels 11")
    models: list[tuple[str, int, str, Model | None]] = [
        (*dense, None),
        ("two types", 7, f"--family {INPUTS}/two-types.toml", dense),
        ("labels", 7, "--family sparse-wigner --max-labels 10", dense),
        ("hyperedges", 7, "--family denser-subhypergraph --max-labels 9", dense),
        ("ordered hyperedges with labels", 6, "--family tensor-pca --max-labels 4", dense),
        (*sparse, None),
        ("two types, bipartite", 11, BIPARTITE, sparse),
        ("two types, bipartite, with labels", 9, f"{SPARSE_PCA} --max-labels 11", sparse),
    ]
    bases = {base: cost(*base[1:])[1] for base in (dense, sparse)}
    for name, vertices, options, base in models:
        shapes, each = cost(vertices, options)
        goal = base and ("met" if each <= 3 * bases[base] else "**missed**")
        yield (
            name,
            vertices,
            f"{shapes:,}",
            f"{each * 1e9:.2f} ns",
            f"{each / bases[dense]:.1f}",
            f"{each / bases[sparse]:.1f}" if base == sparse else "",
            goal or "",
        )


def thread_rows() -> Iterator[Row]:
    jobs = [
        ("`enumerate --count`", "shapeproof enumerate --left 3 --right 3 --vertices 9 --class middle --count"),
        (
            "`enumerate --where`",
            "shapeproof enumerate --left 2 --right 2 --vertices 8 --count --where 'count(leftmost) == 1'",
        ),
        ("`test`", f"shapeproof test --format json {INPUTS}/separators.toml"),
        ("`test` with open weights", f"shapeproof test --format json {INPUTS}/open-weights.toml"),
        ("`matrices --decide`", "shapeproof matrices communities --decide"),
    ]
    for name, command in jobs:
        one, two = (run(f"{command} --threads {threads}") for threads in (1, 2))
        assert one.output == two.output, command
        ratio = one.wall / two.wall
        yield (
            name,
            f"{one.wall:.2f} s",
            f"{two.wall:.2f} s",
            f"{ratio:.2f}",
            f"{megabytes(command):.0f} MB",
            "met" if ratio >= 1.8 else "**missed**",
        )


def make_large_models() -> None:
    """Paths whose vertices have independent sizes, hyperedges on many types, and a clique with sparse input."""

    def types(count: int) -> str:
        sizes = "".join(f"[vertex.t{i}]\nsize = 'n{i}'\n" for i in range(count))
        return f"parameters = {[f'n{i}' for i in range(count)]}\n{sizes}"

    for count in (8, 20):
        steps = list(itertools.pairwise(range(count)))
        kinds = "".join(f"[edge.e{i}]\nends = ['t{i}', 't{j}']\n" for i, j in steps)
        edges = " ".join(f"a{j}:t{j} a{i}-a{j}" for i, j in steps)
        Path(f"path-{count}.toml").write_text(types(count) + kinds)
        Path(f"path-{count}.txt").write_text(f"a0 | {edges} | a{count - 1}")
    Path("hyperedge.toml").write_text(f"{types(12)}[edge.e]\nends = {[f't{i}' for i in range(12)]}\n")
    sizes = [f"n{i}" for i in range(8)]
    priors = "".join(
        f"[vertex.t{i}]\nsize = '{size}'\n"
        f"prior = {{ density = '1/n0^(1/100)', scale = '1/sqrt({size})', law = 'rademacher' }}\n"
        for i, size in enumerate(sizes)
    )
    Path("tensor-8.toml").write_text(
        f"parameters = {[*sizes, 'lambda']}\n{priors}"
        f"[edge.e]\nends = {[f't{i}' for i in range(8)]}\ninput = 'gaussian'\nsignal = 'lambda'\n"
    )
    Path("sparse.toml").write_text(
        "parameters = ['n', 'd']\nassume = ['1 << d << n']\n[vertex.node]\nsize = 'n'\n"
        "[edge.e]\nends = ['node', 'node']\ninput = 'bernoulli(d/n)'\n"
    )
    edges = " ".join(f"a{i}-a{j}" for i, j in itertools.combinations(range(22), 2))
    Path("clique-22.txt").write_text(f"a0 | {edges} | a21")


def command_rows() -> Iterator[Row]:
    once("shapeproof check sparse-pca --certificate proof.json")
    for rows, vertices in ((1000, 6), (5000, 6), (50_000, 7)):
        once(f"{enumerate_(2, 2, vertices)} | head -n {rows} > {rows}.txt")
    for shard in (1, 2):
        once(f"{enumerate_(2, 2, 6, f'--shard {shard}/2 --format json')} > shard{shard}.json")
    path, empty = "'a b | a-c b-c c-d d-e e-f f-g g-h a-f b-e | h g'", "'| a-b b-c c-d d-e e-f f-g g-h a-c b-e |'"
    rooted, other = "'a | a-b b-c c-d d-e e-f f-g g-h a-c b-e | h'", "'| a-b b-c c-d d-e e-f f-g g-h a-d c-f b-d |'"
    names = {f"{ROOT}/": "", path: "A", rooted: "B", empty: "C", other: "D"}
    fork, edge = "'a b | a-w b-w | w'", "'u | u-v | v'"
    stated = [path for path in sorted((ROOT / "fixtures").glob("*.toml")) if "# Region:" in path.read_text()]
    slowest = max((path.stem for path in stated), key=lambda name: run(f"shapeproof region {name}").wall)
    star, chain = "'a b c d | a-w b-w c-w d-w | w'", "'u | u-x x-y y-z z-v | v'"
    short = "'a | a-b b-c c-d d-e e-f a-c b-e | f'"
    names |= {fork: "G", edge: "T", star: "S", chain: "P", short: "E"}
    make_large_models()
    jobs: list[tuple[str, float | None, int | None]] = [
        *((f"check {name}", 0.1, 50) for name in ("denser-subgraph", "tensor-pca", "sparse-pca")),
        ("check planted-clique --low-degree", 1, None),
        ("check sparse-pca --low-degree", 1, None),
        ("region tensor-pca --low-degree", 1, None),
        ("check planted-clique", None, None),
        ("check communities", 5, None),
        ("verify sparse-pca proof.json", None, None),
        (f"region {slowest}", 0.1, None),
        (f"region {INPUTS}/six-types.toml", 2, 500),
        ("region tensor-8.toml", 1, None),
        ("test", 10, 500),
        (f"patterns {fork} {edge} {fork}", None, None),
        (f"patterns {star} {chain} {star} --overlaps", 1, 500),
        (f"shape {path}", None, None),
        ('shape --family path-8.toml "$(cat path-8.txt)"', 1, None),
        ('shape --family path-20.toml "$(cat path-20.txt)"', 1, None),
        ("enumerate --family hyperedge.toml --left 1 --right 1 --vertices 13", 1, None),
        ("enumerate --family path-8.toml --left 1 --right 1 --vertices 8 --class middle --count", 1, None),
        (f"moments {edge} --up-to 4", 1, None),
        (f"moments {fork} --up-to 2", 1, None),
        (f"multiply {path} {path}", 1, None),
        (f"multiply {rooted} {rooted}", 1, None),
        (f"multiply {empty} {empty}", 1, None),
        (f"multiply {empty} {other}", 1, None),
        (f"multiply --family sparse.toml {short} {short}", 1, None),
        ("blocks mpw --degree 6", 1, None),
        ("blocks mpw --degree 8", 1, 1024),
        ("table --format latex < 1000.txt", 1, None),
        ("table --format latex < 5000.txt", 1, 50),
        ("table --format latex < 50000.txt", None, None),
        ("table < 50000.txt", 1, 50),
        ("table --family sparse.toml < clique-22.txt", 1, None),
        ("draw --format svg < 1000.txt", None, None),
        ("report sparse-pca --format html", None, None),
        ("merge shard1.json shard2.json", None, None),
        ("new", None, None),
    ]
    for job, seconds, most in jobs:
        command = f"shapeproof {job} >/dev/null"
        cost, memory = run(command), megabytes(command)
        goal = ", ".join(f"{bound} {unit}" for bound, unit in [(seconds, "s"), (most, "MB")] if bound)
        met = seconds and ("met" if cost.wall < seconds and memory < (most or float("inf")) else "**missed**")
        shown = functools.reduce(lambda text, name: text.replace(*name), names.items(), job)
        yield f"`{shown}`", f"{cost.wall:.3f} s", f"{cost.cpu:.3f} s", f"{memory:.0f} MB", goal, met or ""


def main() -> None:
    os.environ["PATH"] = f"{ROOT}/target/release:{os.environ['PATH']}"
    graphs, vectors = make_inputs()
    bench = ["cargo", "bench", "--quiet", "--bench", "library"]
    lines = subprocess.check_output(bench, cwd=ROOT, text=True, env=os.environ | {"SHAPEPROOF_INPUTS": os.getcwd()})
    library = {name: float(seconds) for name, seconds in (line.split("\t") for line in lines.splitlines())}
    table(
        "Beside the peers",
        ["job", "shapeproof", "peer", "its time", "ratio", "goal", ""],
        peer_rows(library, graphs, vectors),
    )
    table(
        "Other models",
        [
            "model",
            "vertices",
            "proper shapes",
            "for each",
            "ratio to all graphs",
            "to sparse graphs",
            "goal: at most 3",
        ],
        model_rows(),
    )
    table("Two threads", ["job", "one", "two", "ratio", "memory", "goal: 1.8"], thread_rows())
    table("Commands", ["command", "time", "CPU", "memory", "goal", ""], command_rows())
    calls = [(f"`{name}` on sparse-pca", f"{library[name] * 1000:.1f} ms") for name in ("check", "verify", "region")]
    table(
        "Library calls",
        ["call", "time"],
        calls + [("`Shape::leftmost`, 10 vertices", f"{library['separator'] / GRAPHS * 1e9:.0f} ns")],
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        main()
