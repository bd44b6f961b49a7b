//! Certificates for PR's conditions.
