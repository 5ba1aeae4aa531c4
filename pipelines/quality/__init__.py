"""The checks on standings that come in. Nothing else imports Great Expectations."""
