%% product_of_vectors
price = [2 3 4];
amount = [10 20 30];
total = price * amount;
%% product_needs_transpose
X = ones(5, 2);
theta = [1 2];
h = X * theta;
%% product_in_wrong_order
X = ones(5, 2);
theta = [1; 2];
h = theta * X;
%% product_that_nothing_mends
A = ones(2, 3);
B = ones(4, 5);
C = A * B;
%% sum_of_unequal_lengths
x = 0:0.25:1;
slope = diff(x .^ 2) ./ x;
%% difference_needs_transpose
A = ones(2, 3);
B = ones(3, 2);
C = A - B;
%% square_of_vector
x = 1:5;
y = x^2 + 1;
%% number_over_vector
x = 1:5;
y = 1 / x;
%% strings_compared_with_equals
answer = 'no';
if answer == 'yes'
  disp('go')
end
%% index_zero
v = [4 5 6];
for k = 0:2
  disp(v(k))
end
%% index_past_the_end
v = [4 5 6];
for k = 1:numel(v)
  step = v(k + 1) - v(k);
end
%% row_and_column_swapped
data = ones(10, 2);
y = data(2, 7);
%% index_into_empty
found = find([1 2 3] > 5);
first = found(1);
%% fractional_index
v = [1 2 3 4 5];
middle = v(numel(v) / 2);
%% time_as_index
for t = 0:0.1:1
  y(t) = sin(t);
end
%% negative_index
v = [1 2 3];
last = v(-1);
%% missing_multiplication_sign
rate = 0.5;
years = 3;
growth = rate(years + 1);
%% variable_hides_function
sum = 0;
values = [3 4 5];
average = sum(values) / 3;
%% misspelt_variable
velocity = 3;
distance = velocty * 2;
%% misspelt_function
n = lenght([1 2 3]);
%% wrong_case
X = [1 2 3];
disp(x)
%% word_of_another_language
done = True;
%% function_that_we_lack
t = readtable('grades.csv');
%% assigned_in_a_branch_not_taken
score = 40;
if score > 50
  grade = 'pass';
end
disp(grade)
%% total_not_started
for k = 1:3
  total = total + k;
end
%% total_named_like_a_function
for k = 1:3
  sum = sum + k;
end
%% variable_of_the_caller
g = 9.81;
function w = weight(m)
  w = m * g;
end
weight(70)
%% anonymous_function_made_too_early
f = @(x) a * x;
a = 2;
f(3)
%% function_file_run_alone
function area = function_file_run_alone(width, height)
  area = width * height;
end
%% argument_left_out
1;
function a = rectangle_area(width, height)
  a = width * height;
end
rectangle_area(3)
%% too_many_arguments
1;
function y = twice(x)
  y = 2 * x;
end
twice(1, 2)
%% function_without_output
1;
function greet(name)
  disp(name)
end
text = greet('Ada');
%% output_never_set
1;
function result = square(x)
  answer = x * x;
end
y = square(3);
%% endless_recursion
1;
function f = fact(n)
  f = n * fact(n - 1);
end
fact(3)
%% library_call_without_arguments
x = linspace(1);
%% vector_into_one_element
y = zeros(1, 3);
x = [1 2 3];
y(1) = x * 2;
%% string_into_one_element
names = [];
names(1) = 'Ada';
%% row_of_wrong_length
A = zeros(3, 3);
A(1, :) = [1 2];
%% ragged_matrix
A = [1 2 3; 4 5];
%% column_beside_row
x = [1 2 3];
X = [ones(3, 1), x];
%% arithmetic_on_a_cell
c = {1, 2, 3};
y = c(1) + 1;
%% braces_on_a_matrix
v = [1 2 3];
y = v{2};
%% method_on_a_matrix
v = [1 2 3];
n = v.length;
%% misspelt_field
student.name = 'Ada';
student.grade = 9;
disp(student.grde)
%% record_past_the_end
people = struct('name', {'Ada', 'Bo'});
disp(people(3).name)
%% arithmetic_on_a_handle
f = @(x) x .^ 2;
y = f + 1;
%% missing_end
for k = 1:3
  if k > 1
    disp(k)
end
%% unclosed_bracket
y = sqrt((1 + 2) * 3;
%% unclosed_string
disp('hello)
%% number_before_name
x = 2;
y = 3x + 1;
%% square_brackets_as_index
v = [1 2 3];
y = v[1];
