"""Read and steer language-model agents from the inside."""
