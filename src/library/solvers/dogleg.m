% step = __dogleg__ (newton, cauchy, scale, radius)
%
% For the solvers written in Octave: Powell's step within a trust region, on the path from 0 through
% the steepest-descent step cauchy to newton. Lengths are measured after multiplying by scale.
% >> __dogleg__ (4, 1, 1, 2.5)
% ans = 2.5000
function step = __dogleg__ (newton, cauchy, scale, radius)
  reach = norm (scale .* cauchy);
  if (norm (scale .* newton) <= radius)
    step = newton;
  elseif (reach >= radius || ! all (isfinite (newton)))
    step = cauchy * min (radius / reach, 1);
  else
    leg = scale .* (newton - cauchy);
    along = real (leg' * (scale .* cauchy));
    share = (sqrt (along ^ 2 + sumsq (leg) * (radius ^ 2 - reach ^ 2)) - along) / sumsq (leg);
    step = cauchy + share * (newton - cauchy);
  end
end
