#pragma once
#include <md4c-html.h>

// Swift does not import macros that are built from other macros.
static const unsigned md_github_dialect = MD_DIALECT_GITHUB;
