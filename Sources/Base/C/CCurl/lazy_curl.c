// Its type checks are macros, which would stand in the way of `CURL_`.
#define CURL_DISABLE_TYPECHECK
#include "lazy_curl.h"

#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *library;

static void load(void) {
    library = dlopen("libcurl.so.4", RTLD_LAZY);
    if (!library) {
        fprintf(stderr, "libcurl4 is needed: %s\n", dlerror());
        abort();
    }
}

static void *find(void **known, const char *name) {
    void *function = __atomic_load_n(known, __ATOMIC_ACQUIRE);
    if (function) return function;
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    function = dlsym(library, name);
    __atomic_store_n(known, function, __ATOMIC_RELEASE);
    return function;
}

// libcurl's function of that name, with the type that its header gives it.
#define CURL_(name) ({ static void *known; (__typeof__(&curl_##name))find(&known, "curl_" #name); })

CURL *easy_init(void) { return CURL_(easy_init)(); }
void easy_cleanup(CURL *easy) { CURL_(easy_cleanup)(easy); }
const char *easy_strerror(CURLcode code) { return CURL_(easy_strerror)(code); }
void easy_set_number(CURL *easy, CURLoption option, long value) { CURL_(easy_setopt)(easy, option, value); }
void easy_set_text(CURL *easy, CURLoption option, const char *value) { CURL_(easy_setopt)(easy, option, value); }
void easy_set_pointer(CURL *easy, CURLoption option, void *value) { CURL_(easy_setopt)(easy, option, value); }
void easy_set_writer(CURL *easy, curl_write_callback writer) { CURL_(easy_setopt)(easy, CURLOPT_WRITEFUNCTION, writer); }

void easy_set_socket_opener(CURL *easy, curl_opensocket_callback opener) {
    CURL_(easy_setopt)(easy, CURLOPT_OPENSOCKETFUNCTION, opener);
}

long easy_status(CURL *easy) {
    long status = 0;
    CURL_(easy_getinfo)(easy, CURLINFO_RESPONSE_CODE, &status);
    return status;
}

const char *easy_text(CURL *easy, CURLINFO info) {
    char *text = NULL;
    CURL_(easy_getinfo)(easy, info, &text);
    return text;
}

struct curl_header *easy_next_header(CURL *easy, struct curl_header *previous) {
    return CURL_(easy_nextheader)(easy, CURLH_HEADER, -1, previous);
}

CURLM *multi_init(void) { return CURL_(multi_init)(); }
void multi_cleanup(CURLM *multi) { CURL_(multi_cleanup)(multi); }
void multi_set_number(CURLM *multi, CURLMoption option, long value) { CURL_(multi_setopt)(multi, option, value); }
void multi_add_handle(CURLM *multi, CURL *easy) { CURL_(multi_add_handle)(multi, easy); }
void multi_remove_handle(CURLM *multi, CURL *easy) { CURL_(multi_remove_handle)(multi, easy); }
void multi_perform(CURLM *multi) { CURL_(multi_perform)(multi, &(int){0}); }
CURLMsg *multi_info_read(CURLM *multi) { return CURL_(multi_info_read)(multi, &(int){0}); }
void multi_poll(CURLM *multi) { CURL_(multi_poll)(multi, NULL, 0, INT_MAX, NULL); }
void multi_wakeup(CURLM *multi) { CURL_(multi_wakeup)(multi); }

CURLSH *share_init(void) {
    CURLSH *share = CURL_(share_init)();
    CURL_(share_setopt)(share, CURLSHOPT_SHARE, CURL_LOCK_DATA_CONNECT);
    return share;
}

void share_cleanup(CURLSH *share) { CURL_(share_cleanup)(share); }

struct curl_slist *slist_append(struct curl_slist *list, const char *text) { return CURL_(slist_append)(list, text); }
void slist_free_all(struct curl_slist *list) { CURL_(slist_free_all)(list); }

time_t http_date(const char *text) { return CURL_(getdate)(text, NULL); }

char *url_host(const char *address) {
    CURLU *parts = CURL_(url)();
    char *host = NULL;
    if (CURL_(url_set)(parts, CURLUPART_URL, address, CURLU_ALLOW_SPACE) == CURLUE_OK) {
        CURL_(url_get)(parts, CURLUPART_HOST, &host, 0);
    }
    char *copy = host ? strdup(host) : NULL;
    CURL_(free)(host);
    CURL_(url_cleanup)(parts);
    return copy;
}
