//! The works that a methods paragraph may cite.

/// How each work is cited in the text, and its reference.
const WORKS: [(&str, &str); 6] = [
    (
        "Escobar and West 1995",
        "Escobar, M. D. and West, M. (1995). Bayesian density estimation and inference using \
         mixtures. Journal of the American Statistical Association 90, 577–588.",
    ),
    (
        "Gong, Chan and Liu",
        "Gong, R., Chan, J. and Liu, J. A short note on comparing Bayesian density estimation with \
         univariate kernel density estimation.",
    ),
    (
        "Inacio 2017",
        "Inacio, M. H. A. (2017). Comparing two populations using Bayesian Fourier series density \
         estimation. Master's dissertation, UFSCar and USP, São Carlos.",
    ),
    (
        "Rubin 1981",
        "Rubin, D. B. (1981). The Bayesian bootstrap. The Annals of Statistics 9, 130–134.",
    ),
    (
        "Sheather and Jones 1991",
        "Sheather, S. J. and Jones, M. C. (1991). A reliable data-based bandwidth selection method \
         for kernel density estimation. Journal of the Royal Statistical Society B 53, 683–690.",
    ),
    (
        "Vehtari et al. 2021",
        "Vehtari, A., Gelman, A., Simpson, D., Carpenter, B. and Bürkner, P.-C. (2021). \
         Rank-normalization, folding, and localization: an improved R-hat for assessing convergence \
         of MCMC. Bayesian Analysis 16, 667–718.",
    ),
];

/// The references of the works that `text` cites, one to a line.
pub fn cited_in(text: &str) -> String {
    let cited = WORKS.iter().filter(|(citation, _)| text.contains(citation));
    cited.map(|(_, reference)| *reference).collect::<Vec<_>>().join("\n")
}
