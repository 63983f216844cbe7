"""Input records that could not be published.

`letters` wraps a record with the reason for its rejection. `resend` lists the letters and sends
their records again, and `progress` stores which have been sent.
"""
