"""The RDFa, Microdata, microformats and JSON-LD that pages carry."""
