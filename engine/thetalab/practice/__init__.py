"""Questions, their marking, and the catalogue of mistakes that both use."""
