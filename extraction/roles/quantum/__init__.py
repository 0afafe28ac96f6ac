"""Our clusterer: a small Ising problem for each table, with learned fields and couplings."""
