"""Topic models: LDA, Topics over Time (ToT) and Topical Impact over Time (TIOT)."""
