return {
  total = function(xs, cost)
    local t = 0
    for _, x in ipairs(xs) do
      t = t + cost(x)
    end
    return t
  end,
}
