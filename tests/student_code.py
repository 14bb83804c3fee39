"""Thirty made-up functions in the styles that students write, each with the truth about it.

A model wrote and labelled them. The truth is the id of the mistake, or None for right code.
"""

import numpy as np

CASES = []


def truth(check, mistake):
    def record(function):
        CASES.append((check, function, mistake))
        return function

    return record


@truth("cost", None)
def cost_loop(x, y, theta0, theta1):
    total = 0
    for i in range(len(x)):
        total += (theta0 + theta1 * x[i] - y[i]) ** 2
    return total / (2 * len(x))


@truth("cost", None)
def cost_lab(x, y, w, b):
    m = x.shape[0]
    cost_sum = 0
    for i in range(m):
        f_wb = w * x[i] + b
        print("f_wb", f_wb)
        cost_sum = cost_sum + (f_wb - y[i]) ** 2
    return (1 / (2 * m)) * cost_sum


@truth("cost", None)
def cost_matrix(X, y, theta):
    inner = np.power(((X * theta.T) - y), 2)
    return np.sum(inner) / (2 * len(X))


@truth("cost", None)
def cost_columns(X, y, theta):
    err = X.dot(theta) - y
    return (err.T @ err)[0][0] / (2 * y.size)


@truth("cost", None)
def cost_lists(xs, ys, t0, t1):
    if not xs:
        return 0
    return round(sum((b - (t0 + t1 * a)) ** 2 for a, b in zip(xs, ys, strict=True)) / len(xs) / 2, 4)


@truth("cost", "no-half")
def cost_mean(x, y, w, b):
    return np.mean((y - (w * x + b)) ** 2)


@truth("cost", "times-m")
def cost_precedence(X, y, theta):
    m = len(y)
    return 1 / 2 * m * np.sum(np.square(X @ theta - y))


@truth("cost", "squared-sum")
def cost_bracket(X, y, theta):
    return np.sum(np.dot(X, theta) - y) ** 2 / (2 * len(y))


@truth("cost", "last-only")
def cost_assigns(x, y, w, b):
    m = len(x)
    for i in range(m):
        cost = (w * x[i] + b - y[i]) ** 2
    return cost / (2 * m)


@truth("cost", "skips-one")
def cost_from_one(x, y, theta0, theta1):
    m, s = len(y), 0.0
    for i in range(1, m):
        s += (theta0 + theta1 * x[i] - y[i]) ** 2
    return s / (2 * m)


@truth("cost", "broadcast")
def cost_reshaped(x, y, theta0, theta1):
    h = theta0 + theta1 * np.array(x).reshape(-1, 1)
    return np.sum((h - y) ** 2) / (2 * len(y))


@truth("cost", "first-only")
def cost_returns_early(x, y, w, b):
    total = 0
    for i in range(len(x)):
        total += (w * x[i] + b - y[i]) ** 2
        return total / (2 * len(x))


@truth("cost", "raises")
def cost_caret(x, y, theta0, theta1):
    return sum((theta0 + theta1 * x - y) ^ 2) / (2 * len(x))


@truth("cost", "wrong-shape")
def cost_not_summed(X, y, theta):
    return (X @ theta - y) ** 2 / (2 * len(y))


@truth("cost", "changes-inputs")
def cost_in_place(x, y, theta0, theta1):
    for i in range(len(x)):
        y[i] -= theta0 + theta1 * x[i]
    return sum(e * e for e in y) / (2 * len(x))


@truth("cost", "brackets")
def cost_squares_y(x, y, w, b):
    return np.sum(w * x + b - y**2) / (2 * len(x))


@truth("gradient", None)
def gradient_lab(x, y, w, b):
    m = x.shape[0]
    dj_dw = dj_db = 0
    for i in range(m):
        dj_dw += (w * x[i] + b - y[i]) * x[i]
        dj_db += w * x[i] + b - y[i]
    return dj_dw / m, dj_db / m


@truth("gradient", None)
def gradient_vector(theta, X, y):
    return X.T.dot(X.dot(theta) - y) / len(y)


@truth("gradient", None)
def gradient_matrix(X, y, theta):
    X, y, theta = np.matrix(X), np.matrix(y), np.matrix(theta)
    grad = np.matrix(np.zeros(theta.shape))
    error = X * theta.T - y
    for j in range(theta.ravel().shape[1]):
        grad[0, j] = np.sum(np.multiply(error, X[:, j])) / len(X)
    return grad


@truth("gradient", None)
def gradient_lists(x_values, y_values, intercept, slope):
    n = len(x_values)
    residuals = [y_values[i] - intercept - slope * x_values[i] for i in range(n)]
    return [-sum(residuals) / n, -sum(residuals[i] * x_values[i] for i in range(n)) / n]


@truth("gradient", "no-m")
def gradient_sums(X, y, theta):
    return X.T @ (X @ theta - y)


@truth("gradient", "wrong-sign")
def gradient_residual(x, y, theta0, theta1):
    error = y - (theta0 + theta1 * x)
    return error.mean(), (error * x).mean()


@truth("gradient", "no-x")
def gradient_copied(x, y, theta_0, theta_1):
    d0 = sum(theta_0 + theta_1 * x[i] - y[i] for i in range(len(x))) / len(x)
    d1 = sum(theta_0 + theta_1 * x[i] - y[i] for i in range(len(x))) / len(x)
    return d0, d1


@truth("gradient", "doubled")
def gradient_of_mse(X, Y, m, c):
    n = float(len(X))
    Y_pred = m * X + c
    return (-2 / n) * sum(X * (Y - Y_pred)), (-2 / n) * sum(Y - Y_pred)


@truth("gradient", "swapped")
def gradient_slope_first(x, y, theta0, theta1):
    e = theta0 + theta1 * x - y
    return np.dot(e, x) / len(x), np.sum(e) / len(x)


@truth("gradient", "last-only")
def gradient_plus_typo(x, y, w, b):
    dj_dw = dj_db = 0
    for i in range(len(x)):
        dj_dw = +(w * x[i] + b - y[i]) * x[i]
        dj_db = +(w * x[i] + b - y[i])
    return dj_dw / len(x), dj_db / len(x)


@truth("gradient", "integers")
def gradient_into_ints(X, y, theta):
    grad = np.array([0, 0])
    for j in range(2):
        grad[j] = np.mean((X @ theta - y) * X[:, j])
    return grad


@truth("gradient", "divides-in-loop")
def gradient_indented(x, y, w, b):
    m = len(x)
    dj_dw = dj_db = 0
    for i in range(m):
        dj_dw += (w * x[i] + b - y[i]) * x[i]
        dj_db += w * x[i] + b - y[i]
        dj_dw /= m
        dj_db /= m
    return dj_dw, dj_db


@truth("gradient", "no-return")
def gradient_prints(x, y, theta0, theta1):
    e = theta0 + theta1 * x - y
    print(e.mean(), (e * x).mean())


@truth("gradient", "broadcast")
def gradient_two_shapes(X, y, theta):
    error = X @ theta.reshape(2, 1) - y.flatten()
    return X.T @ error / len(X)
