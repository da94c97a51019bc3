# Record glmnet's fits under its own lambda and alpha, for test_conventions.py.
# R is not a dependency. With glmnet and jsonlite installed, run this in tests/data:
#
#     Rscript record_glmnet_settings.R

record <- function(data, family, lambda, alpha) {
  table <- as.matrix(read.csv(paste0(data, ".csv")))
  last <- ncol(table)
  fit <- glmnet::glmnet(table[, -last], table[, last], family,
                        alpha = alpha, lambda = lambda, thresh = 1e-24, maxit = 1e7)
  list(data = data, family = family, lambda = lambda, alpha = alpha, coef = as.vector(fit$beta))
}

fits <- c(lapply(c(0, 0.3, 1), record, data = "diabetes", family = "gaussian", lambda = 4),
          lapply(c(0, 0.3, 1), record, data = "breast_cancer", family = "binomial", lambda = 0.02))
jsonlite::write_json(fits, "glmnet_settings.json", auto_unbox = TRUE, digits = I(12), pretty = TRUE)
