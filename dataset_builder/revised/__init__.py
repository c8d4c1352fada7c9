"""The revised treebank: its model-labelled labels, stored without their text, and the tools that made them."""
