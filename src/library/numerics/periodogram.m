% [P, W] = periodogram (X)
% [P, F] = periodogram (X, WINDOW, NFFT, FS, RANGE)
%
% The power spectral density of X from one transform of NFFT points (the next power of 2, and at
% least 256), over radians or, given the sampling rate FS, over frequency. RANGE is "onesided" (the
% default for real X), "twosided" or "centerdc". With no result, plot it in decibels.
% >> periodogram ([1 1], [], 2, 1)(1)
% ans = 2
function [p, f] = periodogram (x, varargin)
  if (nargin < 1 || nargin > 5)
    print_usage ();
  elseif (! isvector (x))
    error ("periodogram: X must be a real or complex vector");
  end
  is_word = cellfun ("ischar", varargin);
  range = [varargin(is_word), {merge(isreal (x), "onesided", "twosided")}]{1};
  [window, nfft, fs] = [varargin(! is_word), cell(1, 3)]{1:3};
  if (isempty (window))
    window = ones (size (x));
  elseif (numel (window) != numel (x))
    error ("periodogram: WIN must be a vector of the same length as X");
  end
  nfft = [nfft, max(256, 2 ^ nextpow2 (numel (x)))](1);
  rate = [fs, 2 * pi](1);
  x = x(:) .* window(:);
  % A longer signal is wrapped around, which samples its spectrum.
  x = sum (reshape (postpad (x, nfft * ceil (numel (x) / nfft), 0, 1), nfft, []), 2);
  density = abs (fft (x)) .^ 2 / sumsq (window(:)) / rate;
  bins = (0:nfft - 1)';
  switch (range)
    case "onesided"
      mirrored = 2:ceil (nfft / 2);
      density(mirrored) += density(nfft + 2 - mirrored);
      bins = bins(1:floor (nfft / 2) + 1);
    case "centerdc"
      bins -= floor (nfft / 2);
    case "twosided"
    otherwise
      error ('periodogram: invalid RANGE "%s"', range);
  end
  density = density(bins + nfft * (bins < 0) + 1);
  if (nargout > 0)
    [p, f] = deal (density, bins / nfft * rate);
    return;
  end
  plot (bins / nfft * [fs, 2](1), 10 * log10 (density));
  xlabel (merge (isempty (fs), 'Normalized frequency (\times\pi rad/sample)', "Frequency (Hz)"));
  ylabel ("Power density (dB)");
  title ("Periodogram");
  grid on;
end
