"""The firearms house rules, as far as their two worked examples show them."""
