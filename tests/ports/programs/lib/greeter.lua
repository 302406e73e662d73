return { name = (...), greet = function() return "hello" end }
