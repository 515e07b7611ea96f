/* Writes a place as a Tiled map, with the picture of its ground. */
#include "makers.h"

#include <dunlin/dunlin.h>

#include <string.h>

typedef struct writer {
    FILE *file;
    int last_id;
} writer;

/* Is given a prop, and the middle of its lower edge. */
typedef void prop_visitor(writer *out, const prop *kind, int x, int y);

int columns_of(const place *of) {
    return (int)strlen(of->plan[0]);
}

int rows_of(const place *of) {
    int rows = 0;

    while (of->plan[rows]) {
        rows++;
    }

    return rows;
}

static const prop *find_prop(const char *name, char letter) {
    for (const prop *one = props; one->name; one++) {
        if (name ? strcmp(one->name, name) == 0 : one->letter == letter) {
            return one;
        }
    }

    return NULL;
}

char ground_at(const place *of, int column, int row) {
    int x = (int)dn_clamp((float)column, 0, (float)columns_of(of) - 1);
    int y = (int)dn_clamp((float)row, 0, (float)rows_of(of) - 1);

    return strchr("#~=:,cr", of->plan[y][x]) ? of->plan[y][x] : of->floor;
}

static int pixel_of(float cell) {
    return (int)((cell + 0.5f) * CELL);
}

static void visit_props(const place *of, writer *out, prop_visitor *visit) {
    for (int row = 0; of->plan[row]; row++) {
        for (int column = 0; of->plan[row][column]; column++) {
            const prop *kind = find_prop(NULL, of->plan[row][column]);
            int astray =
                kind && strchr("TPbi", kind->letter) ? (int)(noise(column, row) * 9) - 4 : 0;

            if (kind) {
                visit(out, kind, pixel_of((float)column) + astray, pixel_of((float)row) + 6);
            }
        }
    }

    for (const object *one = of->objects; one->kind; one++) {
        if (find_prop(one->kind, 0)) {
            visit(out, find_prop(one->kind, 0), pixel_of(one->column), pixel_of(one->row));
        }
    }
}

static void paint_shadow(writer *out, const prop *kind, int x, int y) {
    float half_width = (float)kind->width * 0.48f;
    float half_height = dn_clamp((float)kind->width / 6, 3, 8);

    (void)out;
    for (int i = 0; kind->layer && i < kind->width * 17; i++) {
        int across = i % kind->width - kind->width / 2;
        int down = i / kind->width - 8;
        dn_vec2 from_middle = {(float)across / half_width, (float)down / half_height};

        if (kind->width > 80 ? down < 5 : dn_vec2_length(from_middle) < 1) {
            darken(x + across + 2, y + down - 2, 0.26f);
        }
    }
}

static void write_prop(writer *out, const prop *kind, int x, int y) {
    fprintf(
        out->file, " <object id=\"%d\" gid=\"%d\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>\n",
        ++out->last_id, (int)(kind - props) + 1, x - kind->width / 2, y, kind->width, kind->height);
}

static void write_block(writer *out, int x, int y, int width, int height, int layer) {
    fprintf(out->file, " <object id=\"%d\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"",
            ++out->last_id, x, y, width, height);
    fputs(layer == LOW ? "/>\n"
                       : "><properties><property name=\"collision_layers\" type=\"int\" "
                         "value=\"1\"/></properties></object>\n",
          out->file);
}

static void write_foot(writer *out, const prop *kind, int x, int y) {
    if (kind->layer) {
        write_block(out, x - kind->foot_width / 2, y - 1 - kind->foot_depth, kind->foot_width,
                    kind->foot_depth, kind->layer);
    }
}

/* A hidden layer, with a tile wherever the ground has the letter. */
static void write_solid_tiles(writer *out, const place *of, const char *name, char letter,
                              int layer) {
    fprintf(out->file,
            "<layer id=\"%d\" name=\"%s\" width=\"%d\" height=\"%d\" visible=\"0\">\n"
            " <properties><property name=\"solid\" type=\"bool\" value=\"true\"/>"
            "<property name=\"collision_layers\" type=\"int\" value=\"%d\"/></properties>\n"
            " <data encoding=\"csv\">",
            1 + layer, name, columns_of(of), rows_of(of), layer);

    for (int i = 0; i < columns_of(of) * rows_of(of); i++) {
        int column = i % columns_of(of);

        fprintf(out->file, "%s%s%d", i ? "," : "", column ? "" : "\n",
                ground_at(of, column, i / columns_of(of)) == letter ? 100 : 0);
    }

    fputs("\n</data>\n</layer>\n", out->file);
}

static void write_object(writer *out, const object *one) {
    char key[32];
    char value[64];
    int length = 0;

    fprintf(out->file, " <object id=\"%d\" name=\"%s\" type=\"%s\" x=\"%d\" y=\"%d\"><properties>",
            ++out->last_id, one->name ? one->name : "", one->kind, pixel_of(one->column),
            pixel_of(one->row));

    for (const char *rest = one->properties;
         rest && sscanf(rest, " %31[^=]=%63s%n", key, value, &length) == 2; rest += length) {
        fprintf(out->file, "<property name=\"%s\" value=\"%s\"/>", key, value);
    }

    fputs("</properties><point/></object>\n", out->file);
}

static void write_objects(writer *out, const place *of) {
    fputs("<objectgroup id=\"4\" name=\"blocks\" visible=\"0\">\n"
          " <properties><property name=\"solid\" type=\"bool\" value=\"true\"/>"
          "<property name=\"collision_layers\" type=\"int\" value=\"2\"/></properties>\n",
          out->file);
    write_block(out, 0, 0, CELL, rows_of(of) * CELL, LOW);
    write_block(out, (columns_of(of) - 1) * CELL, 0, CELL, rows_of(of) * CELL, LOW);
    visit_props(of, out, write_foot);

    fputs("</objectgroup>\n<objectgroup id=\"5\" name=\"scenery\">\n"
          " <properties><property name=\"sprite_layer\" type=\"int\" value=\"0\"/></properties>\n",
          out->file);
    visit_props(of, out, write_prop);

    fputs("</objectgroup>\n<objectgroup id=\"6\" name=\"things\">\n", out->file);
    for (const object *one = of->objects; one->kind; one++) {
        if (!find_prop(one->kind, 0)) {
            write_object(out, one);
        }
    }

    fputs("</objectgroup>\n", out->file);
}

static void write_tileset(void) {
    FILE *file = create_file("maps", "scenery", ".tsx");

    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
          "<tileset name=\"scenery\" tilewidth=\"112\" tileheight=\"92\" columns=\"0\">\n",
          file);

    for (const prop *one = props; one->name; one++) {
        fprintf(file,
                " <tile id=\"%d\"><image source=\"../art/%s.png\" width=\"%d\" "
                "height=\"%d\"/></tile>\n",
                (int)(one - props), one->name, one->width, one->height);
    }

    fputs(
        " <tile id=\"99\"><image source=\"../art/solid.png\" width=\"16\" height=\"16\"/></tile>\n"
        "</tileset>\n",
        file);
    finish_file(file);

    open_page(CELL, CELL);
    slab(0, 0, CELL, CELL, RED);
    save_page("solid");
}

static void make_map(const place *of) {
    writer out = {create_file("maps", of->name, ".tmx"), 0};
    char ground[32];

    snprintf(ground, sizeof ground, "%s_ground", of->name);
    open_page(columns_of(of) * CELL, rows_of(of) * CELL);
    paint_ground(of);
    visit_props(of, NULL, paint_shadow);
    save_page(ground);

    fprintf(out.file,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<map version=\"1.10\" orientation=\"orthogonal\" width=\"%d\" height=\"%d\" "
            "tilewidth=\"16\" tileheight=\"16\" nextlayerid=\"7\" nextobjectid=\"1000\">\n"
            "<tileset firstgid=\"1\" source=\"scenery.tsx\"/>\n"
            "<imagelayer id=\"1\" name=\"ground\"><image source=\"../art/%s.png\"/></imagelayer>\n",
            columns_of(of), rows_of(of), ground);
    write_solid_tiles(&out, of, "walls", '#', TALL);
    write_solid_tiles(&out, of, "water", '~', LOW);
    write_objects(&out, of);

    fputs("</map>\n", out.file);
    finish_file(out.file);
}

void make_maps(void) {
    write_tileset();

    for (const place *one = places; one->name; one++) {
        make_map(one);
    }
}
