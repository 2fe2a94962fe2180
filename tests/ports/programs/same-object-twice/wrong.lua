return {
  drain = function(a, b, n)
    a.hp, b.hp = a.hp + n, b.hp - n
  end,
}
