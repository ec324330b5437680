#pragma once
#include <sqlite3.h>

// SQLITE_TRANSIENT is a cast, which Swift does not import.
static inline int bind_copied_text(sqlite3_stmt *statement, int index, const char *text, int length) {
    return sqlite3_bind_text(statement, index, text, length, SQLITE_TRANSIENT);
}

static inline void result_copied_text(sqlite3_context *result, const char *text, int length) {
    sqlite3_result_text(result, text, length, SQLITE_TRANSIENT);
}

// FTS5 hands out its interface only through this query, by writing to the pointer that is bound to it.
static inline int create_full_text_function(
    sqlite3 *connection, const char *name, void *user_data, fts5_extension_function function) {
    sqlite3_stmt *query;
    int code = sqlite3_prepare_v2(connection, "SELECT fts5(?)", -1, &query, 0);
    if (code != SQLITE_OK) return code;
    fts5_api *api = 0;
    sqlite3_bind_pointer(query, 1, &api, "fts5_api_ptr", 0);
    sqlite3_step(query);
    code = sqlite3_finalize(query);
    return api ? api->xCreateFunction(api, name, user_data, function, 0) : code;
}
