"""The demos' dashboard. `server` runs it with no broker, and `fiction` writes endless news."""
