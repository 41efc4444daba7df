"""The Balance tab: batches in the background, their results, and heat maps on the 3D map."""
