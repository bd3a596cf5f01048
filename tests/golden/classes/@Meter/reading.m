function n = reading (obj)
  n = obj.count;
end
