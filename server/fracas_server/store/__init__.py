"""What a data folder keeps."""
