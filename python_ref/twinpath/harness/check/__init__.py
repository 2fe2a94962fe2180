"""Running inputs on both sides, finding failures and shrinking them."""
