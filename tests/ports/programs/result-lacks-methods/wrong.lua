local Box = {}
Box.__index = Box
function Box.new(w)
  return setmetatable({ w = w }, Box)
end
function Box:grown()
  return { w = self.w + 1 }
end
function Box:area()
  return self.w * self.w
end
return { Box = Box }
