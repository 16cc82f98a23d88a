# Writes tests/fixtures/effects_r.json: real data with the answers of R's standard analyses.
# From the project's root: Rscript tests/effects/reference.R
#
# chickwts, PlantGrowth, ToothGrowth and sleep are from R's datasets package; RatPupWeight (Dempster
# and others 1984) and Orthodont (Potthoff and Roy 1964) from nlme; api (California's Academic
# Performance Index) from survey. The files in tests/fixtures/inputs are synthetic.

suppressMessages({library(nlme); library(survey)})
data(api)

json <- function(x) {
  if (is.list(x)) {
    x <- Filter(Negate(is.null), x)
    return(paste0("{", paste0('"', names(x), '":', sapply(x, json), collapse = ","), "}"))
  }
  if (is.character(x)) return(paste0('"', x, '"'))
  if (inherits(x, "AsIs") || length(x) > 1) paste0("[", paste(signif(x, 10), collapse = ","), "]") else signif(x, 10)
}
cases <- character()
group <- function(name, values, ids = NULL, weights = NULL, counts = NULL)
  list(name = name, values = I(values), ids = ids, weights = weights, counts = counts)

# `answer` is the difference of the means, its 90% interval and the p-value. `tolerance` is a share
# of the interval's width: near zero where the method is the same.
case <- function(name, design, a, b, answer, tolerance = 1e-6)
  cases <<- c(cases, json(list(name = name, design = design, a = a, b = b, answer = unname(answer), tolerance = tolerance)))
t90 <- function(...) with(t.test(..., conf.level = 0.9), c(mean(conf.int), conf.int, p.value))

independent <- function(name, values, by) {
  parts <- split(values, by)
  for (pair in combn(names(parts), 2, simplify = FALSE)) {
    a <- parts[[pair[1]]]; b <- parts[[pair[2]]]
    case(paste(name, "t.test"), "independent", group(pair[1], a), group(pair[2], b), t90(a, b))
  }
}
with(chickwts, independent("chickwts", weight, feed))
with(PlantGrowth, independent("PlantGrowth", weight, group))
with(ToothGrowth, independent("ToothGrowth", len, supp))
with(ToothGrowth, independent("ToothGrowth", len, dose))
for (part in split(ToothGrowth, ToothGrowth$dose)) independent(paste("ToothGrowth at", part$dose[1]), part$len, part$supp)
casein <- chickwts$weight[chickwts$feed == "casein"]
case("chickwts one-sample t.test", "independent", group("casein", casein), group("280", 280), t90(casein - 280))

rates <- function(name, x, n, tolerance) {
  test <- prop.test(x, n, conf.level = 0.9, correct = FALSE)
  arm <- function(i) group(letters[i], c(1, 0), counts = c(x[i], n[i] - x[i]))
  case(name, "independent", arm(1), arm(2), c(-diff(x / n), test$conf.int, test$p.value), tolerance)
}
rates("prop.test", c(236, 156), c(2435, 2435), 0.01)
input <- function(name) read.csv(paste0("tests/fixtures/inputs/", name, ".csv"))
counts <- xtabs(count ~ variant + converted, input("46_conversions"))
rates("46_conversions prop.test", counts[, "yes"], rowSums(counts), 0.01)

# Compares the first two levels of `by`; `analyse` takes their data, with the columns y, id and first.
with_units <- function(name, design, y, by, id, analyse, tolerance = 1e-6, weights = NULL) {
  by <- factor(by); keep <- by %in% levels(by)[1:2]
  data <- data.frame(y, id = as.integer(factor(id)), first = as.numeric(by == levels(by)[1]))[keep, ]
  data$w <- weights[keep]
  arm <- function(i) { part <- data[data$first == 2 - i, ]; group(levels(by)[i], part$y, part$id, part$w) }
  case(name, design, arm(1), arm(2), analyse(data), tolerance)
}
means <- function(data, first) with(data[data$first == first, ], tapply(y, id, mean))
paired <- function(data) {
  both <- intersect(names(means(data, 1)), names(means(data, 0)))
  t90(means(data, 1)[both], means(data, 0)[both], paired = TRUE)
}
unit_means <- function(data) t90(means(data, 1), means(data, 0))
mixed <- function(data) {
  row <- summary(lme(y ~ first, random = ~ 1 | id, data = data))$tTable["first", ]
  df <- if (all(tapply(data$first, data$id, sd) == 0, na.rm = TRUE)) length(unique(data$id)) - 2 else row["DF"]
  c(row["Value"] + c(0, -1, 1) * qt(0.95, df) * row["Std.Error"], 2 * pt(-abs(row["t-value"]), df))
}
surveyed <- function(data) {
  test <- svyttest(y ~ first, svydesign(~id, weights = ~w, data = data))
  error <- test$estimate / test$statistic
  c(test$estimate + c(0, -1, 1) * qt(0.95, test$parameter) * error, test$p.value)
}
with(sleep, with_units("sleep, paired t.test", "paired", extra, group, ID, paired))
with(sleep[-c(12, 17), ], with_units("sleep with dropouts, paired t.test", "paired", extra, group, ID, paired))
with(input("47_paired"), with_units("47_paired, paired t.test", "paired", pressure, visit, patient, paired))
with(input("48_nested"), with_units("48_nested, t.test of means", "nested", area, treatment, mouse, unit_means))
with(Orthodont, with_units("Orthodont, early and late, paired t.test of means", "paired", distance, age > 11, Subject, paired))
gaps <- subset(Orthodont, (age == 8 & as.integer(Subject) %% 5 != 0) | (age == 14 & as.integer(Subject) %% 5 != 1))
with(gaps, with_units("Orthodont with gaps, lme", "paired", distance, age, Subject, mixed, 0.15))
for (omitted in c("High", "Low")) with(subset(RatPupWeight, Treatment != omitted), {
  with_units(paste("RatPupWeight without", omitted, "t.test of means"), "nested", weight, Treatment, Litter, unit_means)
  with_units(paste("RatPupWeight without", omitted, "lme"), "nested", weight, Treatment, Litter, mixed, 0.15)
})
with(apistrat, with_units("apistrat svyttest", "independent", api00, awards, snum, surveyed, 0.01, pw))
ranked <- function(data) c(surveyed(data)[1:3], svyranktest(y ~ first, svydesign(~id, weights = ~w, data = data))$p.value)
with(apistrat, with_units("apistrat, skewed: svyttest and svyranktest", "independent", enroll, yr.rnd, snum, ranked, 0.04, pw))
with(apistrat, with_units("apistrat rates svyttest", "independent", as.numeric(awards == "Yes"), meals > 50, snum, surveyed, 0.04, pw))
with(apiclus2, with_units("apiclus2 svyttest", "paired", api00, awards, dnum, surveyed, 0.04, pw))

scale <- c("Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree")
with(input("49_likert_words"), independent("49_likert_words", match(answer, scale), area))

writeLines(c("[", paste(cases, collapse = ",\n"), "]"), "tests/fixtures/effects_r.json")
