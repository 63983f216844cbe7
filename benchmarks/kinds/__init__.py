"""How many pages get a kind, and how many of those get the right one."""
