local Vec = {}
Vec.__index = Vec
function Vec.new(x)
  return setmetatable({ _x = x }, Vec)
end
function Vec.__add(a, b)
  return Vec.new(a._x - b._x)
end
function Vec.lerp(a, b)
  return math.floor((a - b) / 2)
end
function Vec:x()
  return self._x
end
function Vec:set_x(v)
  self._x = v
end
return { Vec = Vec }
