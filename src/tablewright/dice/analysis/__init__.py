"""The odds engine: exact fractions for expressions and for rules, or a sampled estimate."""
