/* What KIN_DECLARE makes of components and kinds. Nothing here is interface. */
#ifndef KINDRED_GENERATE_H
#define KINDRED_GENERATE_H

#include "generate_types.h"

/* clang-format off */

/* A digest is a function, so that a build which folds nothing has the work in one place. */
#define KIN_DIGEST_(function, X, mix_members) KIN_DIGEST_AS_(function, X, #X, mix_members)
#define KIN_DIGEST_AS_(function, X, name, mix_members) \
    KIN_FOLDED_ uint64_t function(void) { \
        uint64_t kin_sum = kin_mix_32_bytes_(sizeof(X) << 16 | sizeof name, name KIN_PADDING_); \
        mix_members \
        return kin_sum; \
    }
#define KIN_MIX_FIELD_(type, ...) KIN_MIX_FIELD_OF_(#type, __VA_ARGS__, ~)
#define KIN_MIX_FIELD_OF_(type, name, ...) kin_sum = kin_mix_8_bytes_(kin_sum, type #name KIN_PADDING_);
#define KIN_MIX_REQUIRED_(T) kin_sum = kin_mix_word_(kin_sum, kin_digest_##T##_());

/* The state and the steps of a loop over X. Each argument after X has a piece for each component that
 * X needs. */
#define KIN_LANE_(T) kin_lane_ T##_lane;
#define KIN_COPIES_(T) T T##_copies[sizeof(T) > KIN_MAX_DIRECT_ ? 1 : KIN_BLOCK_];
#define KIN_ENTER_LANE_(T) kin_lane_enter_(&kin_each->loop, &kin_each->T##_lane, KIN_KEY_(T), sizeof(T));
#define KIN_LIMIT_SPAN_(T) kin_length = kin_lane_longest_(&kin_each->T##_lane, kin_length, sizeof(T));
#define KIN_LANE_VALUE_(T) (const T *)kin_lane_value_(&kin_each->loop, &kin_each->T##_lane, kin_in_run, sizeof(T))
#define KIN_LANE_SPAN_(T) \
    (const T *)kin_lane_span_(&kin_each->loop, &kin_each->T##_lane, kin_length, kin_copies->T##_copies, sizeof(T))
#define KIN_LOOP_(X, lanes, copies, enter_lanes, fill_view, limit_span, fill_span) \
    typedef struct kin_each_##X##_ { kin_loop_ loop; lanes } kin_each_##X##_; \
    typedef struct kin_copies_##X##_ { copies } kin_copies_##X##_; \
    KIN_INLINE_ kin_each_##X##_ kin_begin_##X##_(kin_loop_ kin_start) { \
        kin_each_##X##_ kin_each = KIN_ZERO_; \
        kin_each.loop = kin_start; \
        return kin_each; \
    } \
    KIN_INLINE_ bool kin_next_##X##_(kin_each_##X##_ *kin_each, kin_entity *kin_found, \
                                     kin_view_##X##_ *kin_view) { \
        bool kin_in_run = kin_run_step_(&kin_each->loop); \
        while (!kin_in_run && !kin_loop_step_(&kin_each->loop)) { \
            if (!kin_loop_enter_(&kin_each->loop)) return false; \
            enter_lanes \
            kin_in_run = kin_run_start_(&kin_each->loop); \
        } \
        *kin_found = kin_loop_entity_(&kin_each->loop); \
        fill_view \
        return true; \
    } \
    KIN_INLINE_ size_t kin_widen_##X##_(kin_each_##X##_ *kin_each, kin_copies_##X##_ *kin_copies, \
                                        kin_view_##X##_ *kin_view) { \
        size_t kin_length = KIN_PAGE_; \
        limit_span \
        kin_length = kin_loop_span_(&kin_each->loop, kin_length); \
        fill_span \
        return kin_length; \
    }

#define KIN_COMPONENT_ID_(...) KIN_COMPONENT_ID_OF_(__VA_ARGS__, ~)
#define KIN_COMPONENT_ID_OF_(T, ...) KIN_ID_##T,
#define KIN_COMPONENT_TYPE_(...) KIN_COMPONENT_TYPE_OF_(__VA_ARGS__, ~)
#define KIN_COMPONENT_TYPE_OF_(T, ...) \
    KIN_STRUCT_(T) KIN_DIGEST_(kin_digest_##T##_, T, T##_FIELDS(KIN_MIX_FIELD_)) KIN_ACCESS_(T)
#define KIN_ACCESS_(T) \
    enum { KIN_TERM_##T = (int)KIN_KEY_BIT_ + (int)KIN_ID_##T }; \
    KIN_INLINE_ kin_status kin_assign_##T##_(kin_world *kin_in, kin_entity kin_owner, const T *kin_value) { \
        T *kin_own = (T *)kin_claim_(kin_in, kin_owner, KIN_KEY_(T), sizeof(T)); \
        if (kin_own) return *kin_own = *kin_value, KIN_OK; \
        T kin_copy = *kin_value; /* so that the caller's can stay in registers */ \
        return kin_checked_set_(kin_in, kin_owner, KIN_KEY_(T), &kin_copy); \
    } \
    typedef const T *kin_view_##T##_; \
    KIN_LOOP_(T, KIN_LANE_(T), KIN_COPIES_(T), KIN_ENTER_LANE_(T), *kin_view = KIN_LANE_VALUE_(T);, \
              KIN_LIMIT_SPAN_(T), *kin_view = KIN_LANE_SPAN_(T);)

#define KIN_NAME_COMPONENT_(T) \
    typedef T kin_type_##T##_; \
    enum { KIN_ID_##T }; \
    KIN_DIGEST_AS_(kin_digest_##T##_, T, "Name", ) \
    KIN_ACCESS_(T)

#define KIN_KIND_ID_(K) KIN_KIND_##K,
#define KIN_VIEW_MEMBER_(T) const kin_type_##T##_ *T;
#define KIN_VIEW_FROM_LANE_(T) kin_view->T = KIN_LANE_VALUE_(T);
#define KIN_VIEW_FROM_SPAN_(T) kin_view->T = KIN_LANE_SPAN_(T);
#define KIN_VIEW_FROM_ENTITY_(T) \
    kin_whole.T = (const T *)kin_get_(kin_from, kin_viewed, KIN_KEY_(T), sizeof(T)); \
    if (!kin_whole.T) return false;
#define KIN_KIND_IF_KEY_(K) if (kin_wanted == KIN_KIND_KEY_(K)) return KIN_KIND_##K;
#define KIN_KIND_TYPE_(K) \
    enum { KIN_TERM_##K = (int)KIN_KEY_BIT_ + (int)KIN_KIND_BIT_ + (int)KIN_KIND_##K - 1 }; \
    typedef struct K { K##_REQUIRES(KIN_VIEW_MEMBER_) } K; \
    typedef K kin_view_##K##_; \
    KIN_DIGEST_(kin_digest_##K##_, K, K##_REQUIRES(KIN_MIX_REQUIRED_)) \
    KIN_INLINE_ bool kin_as_##K##_(const kin_world *kin_from, kin_entity kin_viewed, K *kin_view) { \
        K kin_whole; \
        K##_REQUIRES(KIN_VIEW_FROM_ENTITY_) \
        *kin_view = kin_whole; \
        return true; \
    } \
    KIN_LOOP_(K, K##_REQUIRES(KIN_LANE_), K##_REQUIRES(KIN_COPIES_), K##_REQUIRES(KIN_ENTER_LANE_), \
              K##_REQUIRES(KIN_VIEW_FROM_LANE_), K##_REQUIRES(KIN_LIMIT_SPAN_), \
              K##_REQUIRES(KIN_VIEW_FROM_SPAN_))

/* A module numbers its components and kinds on from the last of its base's. */
enum { kin_last_component_kindred_, kin_last_kind_kindred_ = 0 };
#define KIN_ONE_MORE_(...) +1 /* NOLINT(bugprone-macro-parentheses) */

#define KIN_NO_LISTS_ KIN_EMPTY_LIST, KIN_EMPTY_LIST, KIN_EMPTY_LIST, KIN_EMPTY_LIST, ~
#define KIN_DECLARE_(name, base, other, COMPONENTS, KINDS, ENUMS, RECORDS, TYPES, ...) \
    enum { kin_before_##name##_ = (int)kin_last_component_##base##_, COMPONENTS(KIN_COMPONENT_ID_) }; \
    typedef enum name##_kind { other = (int)kin_last_kind_##base##_, KINDS(KIN_KIND_ID_) } name##_kind; \
    enum { \
        kin_last_component_##name##_ = (int)kin_last_component_##base##_ COMPONENTS(KIN_ONE_MORE_), \
        kin_last_kind_##name##_ = (int)kin_last_kind_##base##_ KINDS(KIN_ONE_MORE_) \
    }; \
    KIN_SPARE_NAMES_(COMPONENTS, ENUMS, RECORDS, TYPES) \
    ENUMS(KIN_ENUM_TYPE_) \
    TYPES(KIN_TYPE_EARLY_) \
    RECORDS(KIN_STRUCT_) \
    TYPES(KIN_TYPE_IN_ORDER_) \
    COMPONENTS(KIN_COMPONENT_TYPE_) \
    TYPES(KIN_TYPE_LATE_) \
    KINDS(KIN_KIND_TYPE_) \
    KIN_FOLDED_ name##_kind kin_kind_in_##name##_(uint64_t kin_wanted) { \
        (void)kin_wanted; \
        KINDS(KIN_KIND_IF_KEY_) \
        return other; \
    }

/* clang-format on */

#endif
