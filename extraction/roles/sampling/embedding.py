"""Any problem on a sampler whose qubits are not all coupled to one another."""

from typing import Any

from dwave.system import FixedEmbeddingComposite
from minorminer.busclique import busgraph_cache


class CliqueEmbedding:
    """What `DWaveCliqueSampler` does for the QPU that it connects to, for a given sampler."""

    def __init__(self, sampler: Any) -> None:
        self.sampler, self.parameters = sampler, sampler.parameters
        self.cliques = busgraph_cache(sampler.to_networkx_graph())
        self.largest_clique_size = len(self.cliques.largest_clique())

    def sample(self, bqm: Any, **parameters: Any) -> Any:
        embedding = self.cliques.find_clique_embedding(list(bqm.variables))
        return FixedEmbeddingComposite(self.sampler, embedding).sample(bqm, **parameters)
