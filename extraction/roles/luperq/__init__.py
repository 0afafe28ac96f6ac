"""LuperQ, the unsupervised clusterer of Jiménez, Roldán and Corchuelo."""
