return {
  drain = function(a, b, n)
    b.hp = b.hp - n
    a.hp = a.hp + n
  end,
}
