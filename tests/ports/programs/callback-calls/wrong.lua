return {
  any_hit = function(xs, hit)
    local found = false
    for _, x in ipairs(xs) do
      if hit(x) then
        found = true
      end
    end
    return found
  end,
}
