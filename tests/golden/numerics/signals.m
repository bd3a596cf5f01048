%% fourier
show = @(x) disp(mat2str(round(x * 1e8) / 1e8 + 0));
fft([1 2 3 4]), fft([1; 5; 2])
show(fft([1 2 3; 4 5 7], 4, 2)), show(ifft([1 2i 3])), show(ifft([1 2 4])), show(fft2(magic(3), 2, 4)), show(fftn(reshape(1:12, 2, 3, 2))(:, :))
x = sin(1:32); X = reshape(x, 4, 8);
fft(ones(1, 6)), disp([norm(ifft(fft(x)) - x), norm(ifft2(fft2(X + 1i)) - X - 1i)] < 1e-12), disp(class(fft(single(x))))
fftshift(1:5), ifftshift(magic(3)), fftshift(magic(4), 2)
%% convolution
conv([1 2 3], [1; 1]), conv([1 2 3 4], [1 1 1], 'same'), conv(1:5, [1 -1], 'valid'), conv([1i 1], [1 2])
conv2(magic(3), [1 2; 3 4]), conv2(magic(4), [1 2; 3 4], 'same'), conv2([1 2], [1 1 1], magic(4), 'valid')
filter2([1 2; 3 4], magic(3)), convn(reshape(1:8, 2, 2, 2), ones(1, 2, 2))(:, :), conv2(1:3, (1:5)', 'same')
a = mod(1:3000, 7); b = mod(1:300, 5); c = conv(a, b);
disp([sum(c), c(1500), norm(fftconv(a, b) - c) < 1e-7, isequal(filter(b, 1, a), c(1:3000))])
%% filtering
[y, z] = filter([1 2], [2 1], 1:4), [y, z] = filter([1 1 1], 1, magic(3), [1 2 3; 4 5 6], 2)
for order = 1:6, printf('%.8g ', filter(1:order, [4, ones(1, order)], cos(1:20))(end)); end
[h, w] = freqz([1 2], [1 0.5], 4), [h, f] = freqz([1 3], 1, 3, 'whole', 300)
hamming(4), hanning(4, 'periodic'), blackman(5)(2:4), sinc([0 0.5 1.5]), unwrap([0 3 7 NaN 14])
