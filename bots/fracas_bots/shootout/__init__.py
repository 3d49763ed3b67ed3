"""The built-in shooters and goalkeepers. Each can play either part."""
