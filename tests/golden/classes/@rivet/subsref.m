function size_ = subsref (r, path)
  size_ = r.sizes(path(1).subs{:});
end
