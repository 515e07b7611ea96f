#include "fixture.h"

#include "render/image_file.h"

#include <stdio.h>
#include <string.h>

#define HEAD                                                                \
    "info face=\"Tiny Sans\" size=-8 bold=0 charset=\"\" padding=0,0,0,0\n" \
    "common lineHeight=10 base=7 scaleW=4 scaleH=2 pages=1 packed=0\n"      \
    "page id=0 file=\"tiny page.png\"\n"
#define CHAR_A "char id=65 x=0 y=0 width=2 height=2 xoffset=1 yoffset=3 xadvance=5 page=0 chnl=15\n"
#define CHAR_V "char id=86 x=3 y=0 width=1 height=2 xoffset=0 yoffset=5 xadvance=3 page=0 chnl=15\n"
#define KERNING "kerning first=65 second=86 amount=-1\n"

static const char TEXT_FORM[] = HEAD "chars count=2\n" CHAR_V CHAR_A "kernings count=1\n" KERNING;

static const char TYPED_FORM[] =
    "\xEF\xBB\xBF info size = 8\r\n\r\ncommon\tlineheight=10   base=7\r\n"
    "page file=\"tiny page.png\" id=0\r\n"
    "char id=34 letter=\"\"\" x=0 y=0 width=0 height=0 xadvance=1\r\n"
    "char id=65 x=0 y=0 width=2 height=2 xoffset=1.0 yoffset=3 xadvance=5 letter=\"A\"  "
    "\r\n" KERNING "char id=86 x=3 y=0 width=1 height=2 yoffset=5 xadvance=3";

static const char XML_FORM[] =
    "<?xml version='1.0'?><font><info size='8'/><common lineHeight='10' base='7'/>"
    "<pages><page id='0' file='tiny page.png'/></pages><chars count='2'>"
    "<char id='65' x='0' y='0' width='2' height='2' xoffset='1' yoffset='3' xadvance='5'/>"
    "<char id='86' x='3' y='0' width='1' height='2' xoffset='0' yoffset='5' xadvance='3'/></chars>"
    "<kernings><kerning first='65' second='86' amount='-1'/></kernings></font>";

static const char BINARY_FORM[] = "BMF\3"
                                  "\1\20\0\0\0"
                                  "\370\377\0\0\144\0\1\0\0\0\0\0\0\0T\0"
                                  "\2\17\0\0\0"
                                  "\12\0\7\0\4\0\2\0\1\0\0\0\0\0\0"
                                  "\3\16\0\0\0"
                                  "tiny page.png\0"
                                  "\4\50\0\0\0"
                                  "A\0\0\0\0\0\0\0\2\0\2\0\1\0\3\0\5\0\0\17"
                                  "V\0\0\0\3\0\0\0\1\0\2\0\0\0\5\0\3\0\0\17"
                                  "\5\12\0\0\0"
                                  "A\0\0\0V\0\0\0\377\377";

/* "A" is three pixels of a square, and "V" is a column. */
static void write_page(dn_color ink, dn_color paper) {
    const dn_color pixels[] = {ink, paper, paper, ink, ink, ink, paper, ink};
    assert_true(dn_png_write(test_path("tiny page.png"), pixels, 4, 2));
}

static dn_text_style style_of(const char *file, size_t size, float text_size) {
    test_write_bytes("tiny.fnt", file, size);
    return (dn_text_style){.font = dn_asset("tiny.fnt"), .size = DN_SOME(text_size)};
}

/* At twice its size, in green. */
static void assert_draws_av(const char *file, size_t size) {
    const char *const rows[] = {".#...", ".##..", "....#", "....#"};
    press shop = press_for_drawing(DN_BACKEND_SOFTWARE, 1);
    dn_text_style style = style_of(file, size, 18);

    style.color = DN_SOME(dn_rgb(0x00ff00));
    page_of_text(&shop, "AV", (dn_vec2){0, 0}, style);

    for (int y = 0; y < 8; y++) {
        for (int x = 0; x < 10; x++) {
            assert_int_equal(pixel_at(&shop, x, 6 + y).g, rows[y / 2][x / 2] == '#' ? 255 : 0);
        }
    }

    assert_near(ink_area(&shop), 5 * 4 / 3.0, 0.001);
    assert_vec2(dn_text_measure(shop.assets, "AV", &style), 14, 20);
    press_close(&shop);
}

TEST(the_text_xml_and_binary_forms_draw_alike) {
    write_page(DN_WHITE, (dn_color){0});

    assert_draws_av(TEXT_FORM, strlen(TEXT_FORM));
    assert_draws_av(TYPED_FORM, strlen(TYPED_FORM));
    assert_draws_av(XML_FORM, strlen(XML_FORM));
    assert_draws_av(BINARY_FORM, sizeof BINARY_FORM - 1);
}

TEST(a_page_may_be_white_on_black_or_packed_in_channels) {
    const char packed[] =
        HEAD "common lineHeight=10 base=7 packed=1\n" KERNING
             "char id=65 x=0 y=0 width=2 height=2 xoffset=1 yoffset=3 xadvance=5 chnl=4\n"
             "char id=86 x=1 y=0 width=1 height=2 yoffset=5 xadvance=3 chnl=1\n";

    write_page(DN_WHITE, DN_BLACK);
    assert_draws_av(TEXT_FORM, strlen(TEXT_FORM));

    write_page((dn_color){255, 0, 255, 0}, (dn_color){0, 255, 255, 255});
    assert_draws_av(packed, strlen(packed));
}

TEST(a_font_with_soft_edges_takes_any_size) {
    press shop = press_for_drawing(DN_BACKEND_SOFTWARE, 1);
    dn_text_style style = style_of(TEXT_FORM, strlen(TEXT_FORM), 84);

    write_page((dn_color){255, 255, 255, 204}, (dn_color){0});
    page_of_text(&shop, "A", (dn_vec2){20, 20}, style);

    assert_vec2(dn_text_measure(shop.assets, "A", &style), 5 * 10.5, 10 * 10.5);
    assert_in_range(ink_area(&shop), 0.7 * 3 * 0.8 * 10.5 * 10.5, 3 * 0.8 * 10.5 * 10.5);
    press_close(&shop);
}

TEST(characters_that_it_lacks_come_from_other_fonts_or_are_boxes) {
    press shop = press_for_drawing(DN_BACKEND_SOFTWARE, 1);
    dn_text_style style = style_of(TEXT_FORM, strlen(TEXT_FORM), 16);

    write_page(DN_WHITE, (dn_color){0});
    assert_near(dn_text_measure(shop.assets, "AH", &style).x,
                10 + reference_advance(DEFAULT_FONT, 16, 'H'), 0.001);

    page_of_text(&shop, "\U00013000", (dn_vec2){20, 20}, style);
    assert_near(ink_area(&shop), 6 * 10 - 4 * 8, 0.001);
    press_close(&shop);
}

TEST(a_label_follows_a_reloaded_page) {
    press shop = press_for_drawing(DN_BACKEND_SOFTWARE, 1);
    dn_text_style style = style_of(TEXT_FORM, strlen(TEXT_FORM), 8);
    const dn_color larger[64] = {DN_WHITE};

    write_page(DN_WHITE, (dn_color){0});
    page_of_text(&shop, "A", (dn_vec2){20, 20}, style);
    assert_near(ink_area(&shop), 3, 0.001);

    assert_true(dn_png_write(test_path("tiny page.png"), larger, 8, 8));
    assert_int_equal(dn_resources_reload(shop.resources), 1);
    page_of_text(&shop, "A", (dn_vec2){20, 20}, style);
    assert_near(ink_area(&shop), 1, 0.001);
    press_close(&shop);
}

static void assert_refused(const char *file, size_t size, const char *reason) {
    press shop = press_for_measuring();

    assert_null(dn_assets_require(shop.assets, "font", style_of(file, size, 8).font));
    assert_error("tiny.fnt");
    assert_error(reason);
    press_close(&shop);
}

TEST(a_faulty_file_is_refused_with_the_place_and_the_cause) {
    const char *const faults[][2] = {
        {"", "not a BMFont file"},
        {HEAD, "no \"char\""},
        {HEAD "char id=65 x=0 y=0 width=2 height=2", "line 4: xadvance is missing"},
        {HEAD "\r\nchar id=65 x=left", "line 5: x: "},
        {HEAD "char id=65 x=-1", "x is -1, but must be from 0"},
        {HEAD "char id=65 x=3 y=0 width=2 height=2 xadvance=1", "char 65 lies outside page 0"},
        {HEAD "char id=65 x=0 y=0 width=2 height=2 xadvance=1 page=1", "page 1, which is not"},
        {HEAD CHAR_A "page id=1 file=\"gone.png\"", "gone.png"},
        {"<font>\n<common/></font>", "line 2: lineHeight is missing"},
        {"<font>\n\n<info></font>", "line 3: bad XML"},
        {"BMF\2", "version 2"},
    };

    write_page(DN_WHITE, (dn_color){0});

    for (size_t i = 0; i < DN_COUNT_OF(faults); i++) {
        assert_refused(faults[i][0], strlen(faults[i][0]), faults[i][1]);
    }

    assert_refused(BINARY_FORM, sizeof BINARY_FORM - 2, "cut short");
}
