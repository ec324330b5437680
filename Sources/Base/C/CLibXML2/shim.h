#pragma once
#include <libxml/xmlversion.h>

// libxml2's headers would include the system's ICU, whose types clash with the copy in Foundation. Only the private
// fields of libxml2's encoding handlers depend on this macro.
#undef LIBXML_ICU_ENABLED

#include <libxml/HTMLparser.h>
#include <libxml/parser.h>
