"""The voxel grid, and the packed tables derived from it."""
