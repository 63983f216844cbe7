"""`__main__` scores one process's stories, and `group` compares three workers' with them."""
