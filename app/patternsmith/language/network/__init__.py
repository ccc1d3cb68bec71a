"""Run the weights of spaCy's own English pipelines with less overhead than spaCy has."""
