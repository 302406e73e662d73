"""`moonkeep check`: finds what a game lacks, and what its saves would lose."""
