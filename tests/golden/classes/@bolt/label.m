function text = label (b)
  text = sprintf ("M%d, %d g", b.thread, weigh (b.part));
end
