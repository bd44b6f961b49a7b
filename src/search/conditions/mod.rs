//! Finds proofs and witnesses for PR's conditions.
