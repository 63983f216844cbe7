def term_text(title: str, description: str, *body: str) -> str:
    """The text whose terms describe an entity. Repeats weigh its title and description up."""
    return "\n".join((title, title, title, description, description, *body))
