function show(compute)
  % Prints the class, size and elements of a result on one line, or the error.
  try
    x = compute();
  catch failure
    printf('error: %s\n', failure.message);
    return
  end
  printf('%s%s %s:', repmat('sparse ', 1, issparse(x)), class(x), mat2str(size(x)));
  x = full(x(:));
  if isinteger(x)
    printf(' %s', strtrim(disp(x')));
  elseif iscomplex(x)
    printf(' %.6g%+.6gi', [real(x), imag(x)]');
  else
    printf(' %.6g', x);
  end
  printf('\n');
end
