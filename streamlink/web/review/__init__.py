"""What `serve --edit` adds.

`routes` takes the requests that `messages` defines, and hands them to the editor's desk. A group
brings a decision to the database through its workers and its sink. For a state folder, `local_news`
does that work.
"""
