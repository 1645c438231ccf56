"""The offer of a pretrained encoder, and the dialog that installs it."""
