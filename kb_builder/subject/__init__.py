"""Works out what an English article's subject is.

`describe` is the entry point. It takes the lead's first sentence apart with `definition`, asks
`kind` for the kind, and then reads what that kind can have: `life` for a person's years and gender,
and `place` for the country and coordinates.
"""
