"""The built-in kind of model, which pools a name's word vectors into a distribution of colours."""
