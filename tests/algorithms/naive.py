"""The definitions, written the slow and obvious way: a twin for each kernel."""

import numpy as np
from scipy.special import logsumexp
from scipy.stats import multivariate_normal


def squared_distances(X, points):
    return sum((X[:, c, None] - points[None, :, c]) ** 2 for c in range(X.shape[1]))


def lloyd(X, centers):
    """The centres, labels and J after every half-step."""
    rows = np.arange(len(X))
    labels = squared_distances(X, centers).argmin(axis=1)
    states = [(centers, labels)]
    while len(states) == 1 or (states[-1][1] != states[-2][1]).any():
        members = [X[labels == j] for j in range(len(centers))]
        centers = np.array(
            [m.mean(axis=0) if len(m) else c for m, c in zip(members, centers, strict=True)]
        )
        states.append((centers, labels))
        distances = squared_distances(X, centers)
        keep = distances[rows, labels] <= distances.min(axis=1)
        labels = np.where(keep, labels, distances.argmin(axis=1))
        states.append((centers, labels))
    return [(at, who, ((X - at[who]) ** 2).sum()) for at, who in states]


def plus_plus(X, draws):
    distances, chosen = np.full(len(X), 1e200), []
    for line in draws:
        running = distances.cumsum()
        proposals = running.searchsorted(line * running[-1], side="right")
        left = np.minimum(distances[:, None], squared_distances(X, X[proposals]))
        best = left.sum(axis=0).argmin()
        distances = left[:, best]
        chosen.append(proposals[best])
    return X[chosen]


def silhouette(X, labels):
    scores = []
    for i, distances in enumerate(np.sqrt(squared_distances(X, X))):
        mates = (labels == labels[i]) & (np.arange(len(X)) != i)
        b = min(distances[labels == other].mean() for other in set(labels) - {labels[i]})
        a = distances[mates].mean() if mates.any() else b
        scores.append((b - a) / max(a, b))
    return np.array(scores)


def e_step(X, model):
    """Responsibilities and log densities."""
    components = zip(model.weights, model.means, model.covariances, strict=True)
    joint = np.array([np.log(w) + multivariate_normal(m, c).logpdf(X) for w, m, c in components]).T
    density = logsumexp(joint, axis=1)
    return np.exp(joint - density[:, None]), density


def m_step(X, shares, covariance):
    """Weights, means and covariances."""
    weights, eye = shares.mean(axis=0), np.eye(X.shape[1])
    means = np.array([np.average(X, axis=0, weights=r) for r in shares.T])
    covariances = np.array([np.atleast_2d(np.cov(X.T, aweights=r, bias=True)) for r in shares.T])
    if covariance in ("shared", "tied"):
        covariances[:] = np.average(covariances, axis=0, weights=weights)
    if covariance == "diag":
        covariances *= eye
    if covariance in ("shared", "spherical"):
        covariances = np.array([eye * c.diagonal().mean() for c in covariances])
    return weights, means, covariances
