"""A page's tables: grids, context and safe display markup."""
