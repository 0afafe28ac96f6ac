from extraction.roles.quantum.built_in import save_built_in
from tests.benchmarks.role_weights.recipe import AMOUNTS, make_weights, read_set

save_built_in(*make_weights({name: read_set(name) for name in AMOUNTS}))
